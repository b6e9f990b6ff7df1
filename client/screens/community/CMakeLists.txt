orbcade_library(community orbcade_screens)
# Each small file here includes the whole protocol, so they are always built as one unit.
set_target_properties(orbcade_community PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

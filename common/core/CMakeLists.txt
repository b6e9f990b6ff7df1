orbcade_library(core fmt::fmt)
set_source_files_properties(version.cpp PROPERTIES
                            COMPILE_DEFINITIONS ORBCADE_VERSION="${PROJECT_VERSION}")

orbcade_library(core fmt::fmt)
target_include_directories(orbcade_core SYSTEM PUBLIC $<BUILD_INTERFACE:${UTFCPP_INCLUDE_DIR}>)
set_source_files_properties(version.cpp PROPERTIES
                            COMPILE_DEFINITIONS ORBCADE_VERSION="${PROJECT_VERSION}")

orbcade_library(screens orbcade_entries orbcade_studio orbcade_connections orbcade_reports
                PkgConfig::qrcodegen)
orbcade_add_subfolders()

orbcade_library(cli orbcade_link orbcade_load orbcade_ops orbcade_catalogue)
orbcade_program(orbcade-cli orbcade_cli)

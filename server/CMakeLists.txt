orbcade_add_subfolders()
orbcade_program(orbcade-server orbcade_ops orbcade_catalogue)

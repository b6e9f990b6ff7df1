orbcade_add_subfolders()

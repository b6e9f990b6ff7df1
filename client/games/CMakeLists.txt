orbcade_library(scenes orbcade_ui orbcade_replay)
orbcade_add_subfolders()

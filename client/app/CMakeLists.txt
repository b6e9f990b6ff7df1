orbcade_library(app orbcade_screens)

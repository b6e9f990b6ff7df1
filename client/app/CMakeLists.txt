orbcade_library(app orbcade_community sfml-window)
orbcade_program(orbcade orbcade_app CLI11::CLI11)

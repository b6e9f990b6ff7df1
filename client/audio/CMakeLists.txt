orbcade_library(audio orbcade_core sfml-audio ${CMAKE_DL_LIBS})

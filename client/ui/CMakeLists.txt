orbcade_library(ui orbcade_gfx orbcade_audio fmt::fmt)

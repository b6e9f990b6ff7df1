include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS words.tsv messages.tsv)
orbcade_embed(words orbcade::ui words_table ${CMAKE_CURRENT_SOURCE_DIR}/words.tsv
              messages_table ${CMAKE_CURRENT_SOURCE_DIR}/messages.tsv)
orbcade_library(ui orbcade_gfx orbcade_audio orbcade_words fmt::fmt)

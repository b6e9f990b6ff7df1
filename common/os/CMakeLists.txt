orbcade_library(os orbcade_core fmt::fmt Threads::Threads)
target_include_directories(orbcade_os SYSTEM PUBLIC ${ASIO_INCLUDE_DIR})
# Asio 1.22 does not see that clang has standard coroutines.
target_compile_definitions(orbcade_os PUBLIC
  "$<$<CXX_COMPILER_ID:Clang>:ASIO_HAS_CO_AWAIT;ASIO_HAS_STD_COROUTINE>")

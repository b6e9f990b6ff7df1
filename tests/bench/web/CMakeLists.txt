file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bench-bin/bench_web
     CONTENT "#!/bin/sh\nexec node '${CMAKE_CURRENT_SOURCE_DIR}/web_bench.mjs' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
add_custom_target(bench_web)
add_dependencies(bench_web orbcade-server orbcade-cli)

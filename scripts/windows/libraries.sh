# shellcheck shell=bash
# Builds the libraries that the Windows programs are linked with, statically.

# shellcheck source=scripts/sources.sh
source "$(dirname "${BASH_SOURCE[0]}")/../sources.sh"

mingw=x86_64-w64-mingw32
toolchain_file=$PWD/cmake/MinGW.cmake
library_flags=(-Os -DNDEBUG -w)
# shellcheck disable=SC2034 # used by compile_all
compile=("$mingw-gcc-posix" "${library_flags[@]}") archive=$mingw-ar

configure() {
  cmake -S . -B out -G Ninja --toolchain "$toolchain_file" -DCMAKE_INSTALL_PREFIX="$libraries" \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DBUILD_SHARED_LIBS=OFF "$@"
}

cmake_install() {
  configure "$@"
  cmake --build out --parallel "$(nproc)" --target install
}

build_protobuf() {
  configure -Dprotobuf_{BUILD_TESTS,BUILD_PROTOC_BINARIES,WITH_ZLIB}=OFF
  cmake --build out --parallel "$(nproc)" --target libprotobuf-lite
  cp out/libprotobuf-lite.a "$libraries/lib"
  (cd src && find google \( -name '*.h' -o -name '*.inc' \) -exec cp --parents -t "$libraries/include" {} +)
}

build_utf8proc() {
  compile_all utf8proc -DUTF8PROC_STATIC -- utf8proc.c
  cp utf8proc.h "$libraries/include"
}

build_sqlite3() {
  ./configure --disable-tcl
  make sqlite3.c
  compile_all sqlite3 -DSQLITE_OMIT_{LOAD_EXTENSION,DEPRECATED} -- sqlite3.c
  cp sqlite3.h "$libraries/include"
}

# With no folder of its own to read settings or modules from: on Windows, anybody could make it.
build_openssl() {
  ./Configure mingw64 --cross-compile-prefix="$mingw-" CC=gcc-posix -Os -w \
    --prefix="$libraries" --libdir=lib --openssldir="C:/Program Files/Common Files/SSL" \
    no-{shared,module,dso,engine,legacy,tests,async,ui-console,autoload-config} \
    no-{ssl3,tls1,tls1_1,dtls,comp,psk,srp,srtp,ct,ts,cms,cmp,rfc3779} \
    no-{aria,bf,camellia,cast,dsa,ec2m,gost,idea,md4,mdc2,ocb,rc2,rc4} \
    no-{rmd160,scrypt,seed,siphash,siv,sm2,sm3,sm4,whirlpool}
  make -j "$(nproc)" build_libs
  make install_dev
}

build_curl() {
  cmake_install -D{HTTP_ONLY,CURL_USE_OPENSSL,OPENSSL_USE_STATIC_LIBS,CMAKE_UNITY_BUILD}=ON \
    -DBUILD_{CURL_EXE,TESTING,EXAMPLES,LIBCURL_DOCS,MISC_DOCS}=OFF -DCURL_DISABLE_NTLM=ON \
    -DCURL_{USE_LIBPSL,USE_LIBSSH2,USE_PKGCONFIG,ZLIB,BROTLI,ZSTD}=OFF -DUSE_{NGHTTP2,LIBIDN2}=OFF
}

build_wslay() {
  sed 's/@PACKAGE_VERSION@/1/' lib/includes/wslay/wslayver.h.in >lib/includes/wslay/wslayver.h
  compile_all wslay -DHAVE_WINSOCK2_H -I "$PWD/lib/includes" -- lib/*.c
  cp -r lib/includes/wslay "$libraries/include"
}

build_http-parser() {
  compile_all http_parser -- http_parser.c
  cp http_parser.h "$libraries/include"
}

build_prometheus-cpp() {
  cmake_install -DENABLE_{PULL,PUSH,COMPRESSION,TESTING}=OFF -DUSE_THIRDPARTY_LIBRARIES=OFF
}

build_freetype() {
  cmake_install -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
  cp -r "$libraries"/include/freetype2/* "$libraries/include"
}

build_harfbuzz() {
  compile_all harfbuzz -fno-exceptions -Wa,-mbig-obj -I "$libraries/include" \
    -DHAVE_{FREETYPE,FT_GET_TRANSFORM} -DHB_NO_{AAT,DRAW,PAINT,BUFFER_SERIALIZE} -- src/harfbuzz.cc
  cp src/hb*.h "$libraries/include"
}

build_fribidi() {
  ./configure --host="$mingw" CC="${compile[*]}" --prefix="$libraries" --disable-{shared,debug,deprecated}
  make -C lib install
}

build_raqm() {
  sed 's/@RAQM_VERSION[A-Z_]*@/0/' src/raqm-version.h.in >src/raqm-version.h
  compile_all raqm -DFRIBIDI_LIB_STATIC -I "$libraries/include" -I "$libraries/include/fribidi" -- src/raqm.c
  cp src/*.h "$libraries/include"
}

build_miniupnpc() {
  cmake_install -DUPNPC_BUILD_{SHARED,TESTS,SAMPLE}=OFF
}

build_libnatpmp() {
  compile_all natpmp -D{WIN32,NATPMP_STATICLIB} -- {natpmp,getgateway,wingettimeofday}.c
  cp natpmp*.h "$libraries/include"
}

build_reproc() {
  cmake_install -DREPROC++=ON
}

build_glew() {
  compile_all glew -DGLEW_{STATIC,NO_GLU} -I "$PWD/include" -- src/glew.c
  install -D -t "$libraries/include/GL" include/GL/glew.h
}

build_libsfml() {
  # It asks for Vulkan's library, and uses only the headers.
  cmake_install -DSFML_BUILD_{AUDIO,NETWORK,GRAPHICS}=OFF -DSFML_USE_SYSTEM_DEPS=ON \
    -DVulkan_LIBRARY=unused -DCMAKE_CXX_FLAGS="-I$libraries/include"
}

build_libsdl2() {
  cmake_install -DSDL_{SHARED,TEST,RENDER,RENDER_D3D,OPENGL,OPENGLES,VULKAN,ASSEMBLY}=OFF
}

# Sets libraries to the folder with their include/, lib/ and licences/.
use_windows_libraries() {
  local key name
  key=$({ "${compile[0]}" --version && protoc --version; } | sha256sum)
  libraries=$cache/windows/libraries-${key:0:12}
  link_headers asio asio.hpp CLI stb vulkan vk_video
  # Generated code must match the system's protoc. Not every mirror has a newer OpenSSL's source.
  build_library "$own_suite" protobuf
  build_library "$own_suite" openssl
  for name in zlib libzstd utf8proc sqlite3 curl wslay http-parser prometheus-cpp freetype \
    harfbuzz fribidi raqm qr-code-generator miniupnpc libnatpmp reproc glew libsfml libsdl2; do
    build_library trixie "$name"
  done
}

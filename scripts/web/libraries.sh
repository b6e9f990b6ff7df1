# shellcheck shell=bash
# Builds the libraries that the page needs from Debian's sources, once, into the cache.

# Optimised for size: the page is downloaded, and none of these is where a frame's time goes.
library_flags=(-Os -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -DNDEBUG -w)

# shellcheck disable=SC2034 # used by compile_all
compile=(emcc "${library_flags[@]}") archive=emar

build_protobuf() {
  emcmake cmake -S . -B out -G Ninja -Dprotobuf_{BUILD_TESTS,BUILD_PROTOC_BINARIES,WITH_ZLIB}=OFF \
    -DCMAKE_CXX_FLAGS="${library_flags[*]}"
  cmake --build out --target libprotobuf-lite
  cp out/libprotobuf-lite.a "$libraries/lib"
  (cd src && find google \( -name '*.h' -o -name '*.inc' \) -exec cp --parents -t "$libraries/include" {} +)
}

build_freetype() {
  # Inter needs only these modules.
  printf 'FT_USE_MODULE(%s)\n' 'FT_Driver_ClassRec, cff_driver_class' 'FT_Module_Class, '{psaux,psnames,pshinter,sfnt}_module_class \
    'FT_Renderer_Class, ft_smooth_renderer_class' >include/freetype/config/ftmodule.h
  sed -i '/define FT_CONFIG_OPTION_\(USE_\(ZLIB\|LZW\)\|MAC_FONTS\|SVG\)/d' include/freetype/config/ftoption.h
  compile_all freetype -DFT2_BUILD_LIBRARY -I "$PWD/include" -- src/base/ft{base,bitmap,debug,init,mm,system}.c \
    src/{cff/cff,psaux/psaux,psnames/psnames,pshinter/pshinter,sfnt/sfnt,smooth/smooth}.c
  cp -r include/* "$libraries/include"
}

build_harfbuzz() {
  compile_all harfbuzz -fignore-exceptions -DHB_{TINY,NO_PRAGMA_GCC_DIAGNOSTIC_ERROR} -- src/harfbuzz.cc
  cp src/hb*.h "$libraries/include"
}

build_utf8proc() {
  compile_all utf8proc -- utf8proc.c
  cp utf8proc.h "$libraries/include"
}

build_sqlite3() {
  ./configure --disable-tcl
  make sqlite3.c
  compile_all sqlite3 -DSQLITE_{THREADSAFE=0,OMIT_{LOAD_EXTENSION,DEPRECATED,JSON,SHARED_CACHE}} -- sqlite3.c
  cp sqlite3.h "$libraries/include"
}

build_openssl() {
  CC=emcc AR=emar RANLIB=emranlib ./Configure linux-generic32 -Os -w -DOPENSSL_SMALL_FOOTPRINT \
    --prefix="$libraries" --libdir=lib --openssldir=/nonexistent \
    no-{asm,threads,shared,pic,module,dso,engine,legacy,tests,async,sock,dgram,ui-console} \
    no-{secure-memory,autoload-config,atexit,deprecated,filenames,autoerrinit} \
    no-{ssl3,tls1,tls1_1,tls1_2,dtls,comp,psk,srp,srtp,nextprotoneg,ct,ocsp,ts,cms,cmp,rfc3779} \
    no-{aria,bf,blake2,camellia,cast,cmac,des,dh,dsa,ec2m,gost,idea,md4,mdc2,ocb,rc2,rc4} \
    no-{rmd160,scrypt,seed,siphash,siv,sm2,sm3,sm4,whirlpool}
  make -j "$(nproc)" build_libs
  make install_dev
}

# Sets libraries to the folder with their include/ and lib/.
# shellcheck disable=SC2154 # set by toolchain.sh
use_web_libraries() {
  local key name
  key=$({ echo "${library_flags[*]}" && emcc -dumpversion && protoc --version; } | sha256sum)
  libraries=$web_cache/libraries-${key:0:12}
  link_headers
  # Generated code must match the system's protoc, so the sources are those of the same release.
  for name in zlib utf8proc freetype libzstd harfbuzz protobuf sqlite3 openssl; do
    build_library "$own_suite" "$name"
  done
  # Not every mirror has Debian 12's source of this one, which is the same version.
  build_library trixie qr-code-generator
}

#!/usr/bin/env bash
# Runs clang-tidy on the C++ that only Windows has. Build it first.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Clang does not find MinGW's standard library by itself.
headers=$(x86_64-w64-mingw32-g++-posix -print-file-name=include/c++)
built=$(sed -n 's/^ORBCADE_LIBRARIES:PATH=//p' build/windows/CMakeCache.txt)
git ls-files --cached --others --exclude-standard '*/windows/*.cpp' | sed 's/.*/#include "&"/' \
  >build/windows/own_files.cpp
clang-tidy-19 --quiet --config-file .clang-tidy build/windows/own_files.cpp -- -std=c++20 \
  --target=x86_64-w64-mingw32 -I . -isystem "$built/include" -isystem build/windows/generated \
  -isystem "$headers" -isystem "$headers/x86_64-w64-mingw32" \
  -D{_WIN32_WINNT=0x0A00,WIN32_LEAN_AND_MEAN,NOMINMAX,GLEW_NO_GLU,FMT_HEADER_ONLY}

# A project of its own. After `cmake --install build --prefix DIR`:
#   cmake -S examples/rules -B /tmp/duel -DCMAKE_PREFIX_PATH=DIR && cmake --build /tmp/duel
cmake_minimum_required(VERSION 3.22)
project(Duel LANGUAGES CXX)

find_package(Orbcade 0.1 REQUIRED)

add_executable(duel duel.cpp)
target_link_libraries(duel PRIVATE Orbcade::rules)

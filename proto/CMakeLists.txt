# Each NAME.proto becomes the library orbcade_proto_NAME, included as "orbcade/v1/NAME.pb.h".

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(GLOB protos CONFIGURE_DEPENDS orbcade/v1/*.proto)
add_custom_target(generated_sources)

foreach(proto IN LISTS protos)
  get_filename_component(name ${proto} NAME_WE)
  set(outputs ${generated}/orbcade/v1/${name}.pb.cc ${generated}/orbcade/v1/${name}.pb.h)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out ${generated} ${proto}
    DEPENDS ${proto})
  add_custom_target(generate_${name} DEPENDS ${outputs})
  add_dependencies(generated_sources generate_${name})

  add_library(orbcade_proto_${name} STATIC ${outputs})
  add_dependencies(orbcade_proto_${name} generate_${name})
  set_target_properties(orbcade_proto_${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(orbcade_proto_${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
  target_link_libraries(orbcade_proto_${name} PUBLIC protobuf::libprotobuf-lite)

  file(STRINGS ${proto} imports REGEX "^import \"orbcade/v1/")
  foreach(import IN LISTS imports)
    string(REGEX REPLACE ".*/([a-z_]+)\\.proto.*" "\\1" imported "${import}")
    target_link_libraries(orbcade_proto_${name} PUBLIC orbcade_proto_${imported})
  endforeach()
endforeach()

find_package(SQLite3 REQUIRED)
orbcade_library(store orbcade_replay orbcade_wire orbcade_proto_protocol SQLite::SQLite3)

// A data folder, its database and its key belong together. Whatever starts a server or works on
// its data checks that here first. Refusals are FileError, and say what the host can do.
#pragma once

#include "common/net/tls_context.hpp"
#include "server/store/storage.hpp"
#include "server/store/upkeep/folder_label.hpp"

namespace orbcade::server {

// In a data folder: the key and certificate that a server makes for itself.
inline constexpr std::string_view certificate_file = "server.pem";
// Room that is given up when the disk is full, so that the server can still start.
inline constexpr std::string_view reserve_file = "reserve";

inline constexpr std::string_view usual_backup_folder = "backups";

// Nothing if no server has used the database, and empty if none has yet served from it.
std::optional<std::string> arcade_in(Database& database);

class DataFolder {
 public:
  // With no remote database, the data is in the folder. It touches nothing.
  DataFolder(std::filesystem::path path, Remote remote);

  const std::filesystem::path& path() const { return path_; }
  StorePaths paths() const { return StorePaths::under(path_, remote_); }
  const std::optional<FolderLabel>& label() const { return label_; }
  bool is_in_postgres() const;
  // Whether that file is, or would be, one of the server's own.
  bool owns(const std::filesystem::path& file) const;

  // That it is of the kind that the folder expects, as far as shows without opening it.
  void check_kind() const;
  // That too, and that it is this folder's arcade.
  void check_database() const;
  // That the key which the server made is still there.
  void check_key() const;

  // For a server that holds the folder's lock: checks it, makes what a new one lacks, and returns
  // the key to serve with. That is `given`, if the host has one.
  net::TlsContext open(const std::optional<net::TlsContext>& given);
  // The key alone, for a server that is running.
  net::TlsContext key(const std::optional<net::TlsContext>& given);
  // After the host has changed the database or the key on purpose: what is there now belongs here.
  void relabel();

 private:
  bool has_served() const;
  std::string own_fingerprint() const;
  net::TlsContext shared_key();
  void make_private() const;
  [[noreturn]] void refuse(std::string_view problem, std::string_view remedy) const;

  std::filesystem::path path_;
  Remote remote_;
  std::optional<FolderLabel> label_;
};

}  // namespace orbcade::server

#include "server/store/database.hpp"

namespace orbcade::server {

void Rows::add(SqlValues row) {
  std::vector<Cell>& cells = rows_.emplace_back();
  for (const SqlValue& value : row) {
    if (const auto* text = std::get_if<std::string_view>(&value)) {
      cells.emplace_back(std::string(*text));
    } else if (const auto* blob = std::get_if<Blob>(&value)) {
      cells.emplace_back(std::string(blob->bytes));
    } else if (const auto* whole = std::get_if<std::int64_t>(&value)) {
      cells.emplace_back(*whole);
    } else if (const auto* real = std::get_if<double>(&value)) {
      cells.emplace_back(*real);
    } else {
      cells.emplace_back();
    }
  }
}

void Database::transaction(Durability durability, const std::function<void()>& work) {
  if (in_transaction_) {
    work();
    return;
  }
  begin(durability);
  in_transaction_ = true;
  try {
    work();
    commit();
  } catch (...) {
    roll_back();
    in_transaction_ = false;
    throw;
  }
  in_transaction_ = false;
}

}  // namespace orbcade::server

#include "server/store/postgres.hpp"

#include <fmt/core.h>
#include <libpq-fe.h>
#include <openssl/evp.h>
#include <poll.h>

#include <algorithm>
#include <bit>
#include <exception>
#include <stdexcept>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/wire/crypto.hpp"

namespace orbcade::server {
namespace {

// The numbers of PostgreSQL's types, which never change.
constexpr Oid bytea_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid text_type = 25;
constexpr Oid double_type = 701;
constexpr int binary_format = 1;

// While the database is away, work fails at once instead of queueing behind attempts to connect.
constexpr std::chrono::milliseconds reconnect_wait{200};

std::string with_dollar_arguments(std::string_view sql) {
  std::string converted;
  int counted = 0;
  for (std::size_t at = 0; at < sql.size(); ++at) {
    converted += sql[at] == '?' ? '$' : sql[at];
    if (sql[at] == '?' && (at + 1 == sql.size() || sql[at + 1] < '1' || sql[at + 1] > '9')) {
      converted += std::to_string(++counted);
    }
  }
  return converted;
}

std::string big_endian(std::uint64_t word) {
  std::string bytes(sizeof word, '\0');
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte, word >>= 8) {
    *byte = static_cast<char>(word & 0xff);
  }
  return bytes;
}

std::string wire_form(const SqlValue& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    return big_endian(static_cast<std::uint64_t>(*whole));
  }
  if (const auto* real = std::get_if<double>(&value)) {
    return big_endian(std::bit_cast<std::uint64_t>(*real));
  }
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    // PostgreSQL refuses a zero in text. Nothing stored has one, so a search just finds nothing.
    std::string bytes(*text);
    std::replace(bytes.begin(), bytes.end(), '\0', '\x1a');
    return bytes;
  }
  const auto* blob = std::get_if<Blob>(&value);
  return blob != nullptr ? std::string(blob->bytes) : std::string();
}

// NULL is given as 0, which leaves its type to the server.
Oid type_of(const SqlValue& value) {
  constexpr std::array<Oid, std::variant_size_v<SqlValue>> types{0, bigint_type, double_type,
                                                                 text_type, bytea_type};
  return types.at(value.index());
}

SqlValue field_value(const PGresult* result, int column) {
  if (PQgetisnull(result, 0, column) != 0) {
    return {};
  }
  const std::string_view bytes(PQgetvalue(result, 0, column), PQgetlength(result, 0, column));
  const Oid type = PQftype(result, column);
  if (type == text_type || type == bytea_type) {
    return type == text_type ? SqlValue(bytes) : SqlValue(Blob{bytes});
  }
  // Any narrower integer here is a count or a truth, and so not negative.
  std::uint64_t word = 0;
  for (const char byte : bytes) {
    word = word << 8 | static_cast<unsigned char>(byte);
  }
  return type == double_type ? SqlValue(std::bit_cast<double>(word))
                             : SqlValue(static_cast<std::int64_t>(word));
}

// Base64, because the longest notice would not fit NOTIFY's 8,000 bytes in hex.
std::string from_base64(std::string text) {
  std::erase(text, '\n');
  std::string bytes(text.size(), '\0');
  const int size = EVP_DecodeBlock(wire::writable_bytes(bytes), wire::unsigned_bytes(text),
                                   static_cast<int>(text.size()));
  const auto padding = static_cast<int>(std::count(text.begin(), text.end(), '='));
  bytes.resize(std::max(0, size - padding));
  return bytes;
}

}  // namespace

void check_database_url(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  bool is_good = options && (url.starts_with("postgresql://") || url.starts_with("postgres://"));
  // An unescaped @ or / in a password puts the rest of it where libpq's complaints would quote it.
  for (const PQconninfoOption* option = options.get(); is_good && option->keyword != nullptr;
       ++option) {
    const std::string_view key = option->keyword;
    const std::string_view value = option->val != nullptr ? option->val : "";
    is_good = key == "port"
                  ? value.find_first_not_of("0123456789,") == std::string_view::npos
                  : (key != "host" && key != "dbname") || value.find('@') == std::string_view::npos;
  }
  if (!is_good) {
    throw BadInput(
        "a database URL looks like postgresql://USER:PASSWORD@HOST:PORT/NAME, with %40 for @ and "
        "%2F for / in the password");
  }
}

Postgres::Postgres(std::string url, Use use)
    : url_(std::move(url)), use_(use), connection_(nullptr, PQfinish) {
  check_database_url(url_);
  connect();
}

void Postgres::fail(std::string_view reason) const {
  const char* name = PQdb(connection_.get());
  throw std::runtime_error(fmt::format("cannot use the PostgreSQL database {}: {}",
                                       name != nullptr ? name : "", trimmed(take_line(reason))));
}

void Postgres::connect() {
  // The URL comes last, so that whatever it says wins.
  const std::array<const char*, 8> keys{"fallback_application_name",
                                        "connect_timeout",
                                        "tcp_user_timeout",
                                        "keepalives_idle",
                                        "keepalives_interval",
                                        "client_encoding",
                                        "dbname"};
  const std::array<const char*, 8> values{"orbcade", "3", "5000", "5", "1", "UTF8", url_.c_str()};
  statement_names_.clear();
  listening_ = false;
  connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  if (PQstatus(connection_.get()) != CONNECTION_OK) {
    next_attempt_ = Clock::now() + reconnect_wait;
    fail(PQerrorMessage(connection_.get()));
  }
  PQsetNoticeProcessor(
      connection_.get(), [](void* /*unused*/, const char* /*message*/) {}, nullptr);
  // A frozen node's locks must be gone before its lease is.
  check(PQexec(connection_.get(),
               use_ == Use::node
                   ? "SET idle_in_transaction_session_timeout = '2s'; SET statement_timeout = '10s'"
                   : "SET default_transaction_isolation = 'repeatable read'"));
}

void Postgres::stay_connected() {
  if (in_transaction()) {
    return;
  }
  // A server that has gone left a last message and then the end of the stream.
  if (PQconsumeInput(connection_.get()) == 1 && PQconsumeInput(connection_.get()) == 1 &&
      PQstatus(connection_.get()) == CONNECTION_OK) {
    return;
  }
  if (Clock::now() < next_attempt_) {
    fail("it cannot be reached");
  }
  connect();
}

void Postgres::check(PGresult* made) const {
  const Answer answer(made, PQclear);
  const ExecStatusType status = PQresultStatus(made);
  if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
    fail(PQerrorMessage(connection_.get()));
  }
}

const std::string& Postgres::prepared(std::string_view sql, SqlValues arguments) {
  std::vector<Oid> types;
  std::string key(sql);
  for (const SqlValue& argument : arguments) {
    types.push_back(type_of(argument));
    key += static_cast<char>(argument.index());
  }
  if (const auto known = statement_names_.find(key); known != statement_names_.end()) {
    return known->second;
  }
  const std::string name = "s" + std::to_string(statement_names_.size());
  check(PQprepare(connection_.get(), name.c_str(), with_dollar_arguments(sql).c_str(),
                  static_cast<int>(types.size()), types.data()));
  return statement_names_[key] = name;
}

void Postgres::execute(std::string_view sql, SqlValues arguments, const EachRow& each) {
  stay_connected();
  std::vector<std::string> forms;
  forms.reserve(arguments.size());
  std::vector<const char*> starts;
  std::vector<int> lengths;
  for (const SqlValue& argument : arguments) {
    const std::string& form = forms.emplace_back(wire_form(argument));
    starts.push_back(std::holds_alternative<std::monostate>(argument) ? nullptr : form.data());
    lengths.push_back(static_cast<int>(form.size()));
  }
  const std::vector<int> formats(arguments.size(), binary_format);
  if (PQsendQueryPrepared(connection_.get(), prepared(sql, arguments).c_str(),
                          static_cast<int>(arguments.size()), starts.data(), lengths.data(),
                          formats.data(), binary_format) != 1) {
    fail(PQerrorMessage(connection_.get()));
  }
  PQsetSingleRowMode(connection_.get());
  read_rows(each);
}

// To the very end, even after a fault, or the connection could take no other statement.
void Postgres::read_rows(const EachRow& each) {
  std::exception_ptr fault;
  std::vector<SqlValue> row;
  while (Answer answer{PQgetResult(connection_.get()), PQclear}) {
    try {
      if (PQresultStatus(answer.get()) != PGRES_SINGLE_TUPLE) {
        check(answer.release());
      } else if (each && !fault) {
        row.clear();
        for (int column = 0; column < PQnfields(answer.get()); ++column) {
          row.push_back(field_value(answer.get(), column));
        }
        each(row);
      }
    } catch (const std::exception&) {
      fault = fault ? fault : std::current_exception();
    }
  }
  if (fault) {
    std::rethrow_exception(fault);
  }
}

void Postgres::run_script(const std::string& sql) {
  stay_connected();
  check(PQexec(connection_.get(), sql.c_str()));
}

void Postgres::lock(std::string_view name) {
  run("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", name);
}

void Postgres::notify(std::string_view bytes) {
  run("SELECT pg_notify('orbcade', encode(?, 'base64'))", Blob{bytes});
}

std::vector<std::string> Postgres::notices(std::chrono::milliseconds patience) {
  stay_connected();
  if (!listening_) {
    run_script("LISTEN orbcade");
    listening_ = true;
  }
  std::vector<std::string> heard;
  const auto take_all = [&] {
    while (PGnotify* notice = PQnotifies(connection_.get())) {
      heard.push_back(from_base64(notice->extra));
      PQfreemem(notice);
    }
  };
  take_all();
  if (heard.empty()) {
    pollfd socket{PQsocket(connection_.get()), POLLIN, 0};
    poll(&socket, 1, static_cast<int>(patience.count()));
    PQconsumeInput(connection_.get());
    take_all();
  }
  return heard;
}

// Every commit is durable: a node builds on what it was told had been stored.
void Postgres::begin(Durability /*durability*/) {
  run_script("BEGIN");
}

void Postgres::roll_back() noexcept {
  PQclear(PQexec(connection_.get(), "ROLLBACK"));
}

}  // namespace orbcade::server

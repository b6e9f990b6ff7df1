// Before version 13, libstdc++ makes a path of a std::string as if it were Latin-1, though it makes
// UTF-8 of a path. These take the place of its conversion, which nothing else here uses.
#include <codecvt>
#include <locale>

#if _GLIBCXX_RELEASE < 13

using WideConversion = std::codecvt<wchar_t, char, std::mbstate_t>;

namespace {

const WideConversion& utf8_conversion() {
  static const auto* const conversion = new std::codecvt_utf8_utf16<wchar_t>;
  return *conversion;
}

}  // namespace

auto WideConversion::do_in(state_type& state, const char* from, const char* from_end,
                           const char*& from_next, wchar_t* to, wchar_t* to_end,
                           wchar_t*& to_next) const -> result {
  return utf8_conversion().in(state, from, from_end, from_next, to, to_end, to_next);
}

auto WideConversion::do_out(state_type& state, const wchar_t* from, const wchar_t* from_end,
                            const wchar_t*& from_next, char* to, char* to_end, char*& to_next) const
    -> result {
  return utf8_conversion().out(state, from, from_end, from_next, to, to_end, to_next);
}

int WideConversion::do_length(state_type& state, const char* from, const char* end,
                              std::size_t most) const {
  return utf8_conversion().length(state, from, end, most);
}

int WideConversion::do_encoding() const noexcept {
  return utf8_conversion().encoding();
}

int WideConversion::do_max_length() const noexcept {
  return utf8_conversion().max_length();
}

#endif

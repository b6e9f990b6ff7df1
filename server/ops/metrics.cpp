#include "server/ops/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <cmath>

#include "common/core/text.hpp"
#include "server/ops/overview.hpp"

namespace orbcade::server {
namespace {

using prometheus::MetricType;

class Families {
 public:
  void begin(const std::string& name, const char* help, MetricType type) {
    all_.push_back({"orbcade_" + name, help, type});
  }
  void sample(double value, const char* label = nullptr, std::string_view label_value = {}) {
    prometheus::ClientMetric& metric = all_.back().metric.emplace_back();
    metric.counter.value = metric.gauge.value = value;
    if (label != nullptr) {
      metric.label.push_back({label, std::string(label_value)});
    }
  }
  void add(const std::string& name, const char* help, auto value) {
    begin(name, help, name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge);
    sample(static_cast<double>(value));
  }
  void add_timings(const std::string& name, const char* help, const Timings& timings) {
    begin(name, help, MetricType::Histogram);
    auto& histogram = all_.back().metric.emplace_back().histogram;
    histogram.sample_sum = timings.total_seconds;
    for (std::size_t bucket = 0; bucket < timings.counts.size(); ++bucket) {
      histogram.sample_count += timings.counts.at(bucket);
      histogram.bucket.push_back(
          {histogram.sample_count, bucket < Timings::bounds_in_seconds.size()
                                       ? Timings::bounds_in_seconds.at(bucket)
                                       : HUGE_VAL});
    }
  }
  std::string text() const { return prometheus::TextSerializer().Serialize(all_); }

 private:
  std::vector<prometheus::MetricFamily> all_;
};

}  // namespace

std::string metrics_text(Host& host) {
  const replay::Json status = overview::status(host);
  Counters counters;
  host.with_arcade([&](Arcade&, Context& context) { counters = context.counters; });

  Families families;
  families.add("connections", "Open connections.", status["connections"].get<double>());
  families.add("players", "Players logged in.", status["players"].get<double>());
  families.add("queue_players", "Players waiting for a quick match.",
               status["waiting"].get<double>());
  families.add("rooms", "Open rooms.", status["rooms"].get<double>());
  families.add("matches", "Matches being played.", status["matches"].get<double>());
  families.add("matches_started_total", "Matches started or resumed.", counters.matches_started);
  families.add("inputs_total", "Inputs received.", counters.inputs);
  families.add("snapshots_total", "Snapshots encoded.", counters.snapshots);
  families.add("store_failures_total", "Reads and writes that failed.", counters.store_failures);
  families.add("bot_thinking_seconds_total", "Time that bots spent thinking.", host.bot_seconds());
  families.add_timings("tick_lateness_seconds", "How late matches were woken.",
                       counters.tick_lateness);
  families.add_timings("input_latency_seconds",
                       "From an input's arrival to the next snapshot with inputs.",
                       counters.input_latency);
  families.add_timings("journal_lag_seconds", "From a journal block's making to its being written.",
                       counters.journal_lag);
  families.begin("matches_ended_total", "Matches ended, by reason.", MetricType::Counter);
  for (std::size_t reason = 0; reason < reason_names.size(); ++reason) {
    families.sample(static_cast<double>(counters.matches_ended[static_cast<Reason>(reason)]),
                    "reason", reason_names.at(reason));
  }
  families.begin("refusals_total", "Errors sent to clients, by cause.", MetricType::Counter);
  for (int number = 0; number <= v1::Error::Code_MAX; ++number) {
    const auto code = static_cast<v1::Error::Code>(number);
    families.sample(
        static_cast<double>(counters.refusals[code]), "cause",
        ascii_lower(v1::Error::Code_Name(code)).substr(std::string_view("code_").size()));
  }
  return families.text();
}

}  // namespace orbcade::server

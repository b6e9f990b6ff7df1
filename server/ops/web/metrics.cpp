#include "server/ops/web/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <cmath>

#include "common/core/text.hpp"
#include "server/logic/arcade.hpp"
#include "server/runtime/sockets/connection_limiter.hpp"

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

// Of this process alone, so that a sum over a cluster counts nothing twice.
struct Totals {
  Counters counters;
  std::size_t connections = 0;
  std::size_t players = 0;
  std::size_t guests = 0;
  std::size_t waiting = 0;
  std::size_t rooms = 0;
  std::int64_t matches = 0;
  std::int64_t nodes = 0;
  bool cut_off = false;
  int overloaded = 0;
  double busiest = 0;
};

Totals totals_of(Host& host) {
  Totals totals;
  host.with_each_arcade([&totals](Arcade& arcade, Context& context) {
    totals.counters += context.counters;
    totals.connections += arcade.connections();
    totals.players += arcade.directory().all().size();
    totals.guests += arcade.guests();
    totals.waiting += arcade.matchmaker().waiting();
    totals.rooms += arcade.rooms().all().size();
    totals.matches += arcade.rooms().matches();
    totals.nodes = arcade.census().nodes;
    totals.cut_off = totals.cut_off || context.cut_off;
    totals.overloaded += context.load_monitor.is_overloaded(context.now) ? 1 : 0;
    totals.busiest = std::max(totals.busiest, context.load_monitor.busy(context.now));
  });
  return totals;
}

}  // namespace

std::string metrics_text(Host& host, const Upkeep& upkeep) {
  const Totals totals = totals_of(host);
  Counters counters = totals.counters;

  Families families;
  families.add("connections", "Open connections.", totals.connections);
  families.add("players", "Players whose session is here.", totals.players);
  families.add("relayed_players", "Of those, the ones connected to another node.", totals.guests);
  families.add("queue_players", "Players waiting for a quick match.", totals.waiting);
  families.add("rooms", "Open rooms.", totals.rooms);
  families.add("matches", "Matches being played.", totals.matches);
  families.add("nodes", "Nodes in the arcade, with each thread counted as one.", totals.nodes);
  families.add("cut_off", "1 while matches are paused because the database is away.",
               totals.cut_off);
  families.add("overloaded_threads", "Threads that refuse new matches, to keep theirs on time.",
               totals.overloaded);
  families.add("busiest_thread_ratio", "The share of a core that the busiest thread uses.",
               totals.busiest);
  families.add("rooms_adopted_total", "Rooms taken over from other nodes.", counters.rooms_adopted);
  families.add("leases_lost_total", "Times that this node was taken for dead, and joined again.",
               counters.leases_lost);
  families.add("matches_started_total", "Matches started or resumed.", counters.matches_started);
  families.add("inputs_total", "Inputs received.", counters.inputs);
  families.add("snapshots_total", "Snapshots encoded.", counters.snapshots);
  families.add("store_failures_total", "Reads and writes that failed.", counters.store_failures);
  families.add("bot_thinking_seconds_total", "Time that bots spent thinking.", host.bot_seconds());
  families.add("webhooks_dropped_total", "Webhooks that were given up.", upkeep.webhooks_dropped);
  if (upkeep.backup_hours != 0) {
    families.add("backup_interval_seconds", "How often a backup is due.",
                 upkeep.backup_hours * 3600);
    families.add("backup_age_seconds", "Of the newest backup or, with none, since the start.",
                 upkeep.backup_age_seconds);
  }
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
  const ConnectionLimiter::Refusals at_the_door = host.limiter().refusals();
  families.begin("connections_refused_total",
                 "Connections beyond a limit, by whether they were told why.", MetricType::Counter);
  families.sample(static_cast<double>(at_the_door.told), "told", "yes");
  families.sample(static_cast<double>(at_the_door.dropped), "told", "no");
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

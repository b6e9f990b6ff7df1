#!/usr/bin/env bash
# Draws the plot of docs/performance.md, with gnuplot, from what the soak printed:
#
#   ./run bench web soak 60 > soak.txt
#   scripts/plots.sh soak.txt
set -euo pipefail
if (($# != 1)); then
  echo "usage: $0 SOAK" >&2
  exit 2
fi
images=$(dirname "$0")/../docs/images
style='set terminal pngcairo size 860,300 font "sans,11" background "white"
  set style data linespoints; set grid; set border 3; set tics nomirror; set key bottom left
  set linetype 1 linecolor "#d1495b" linewidth 2 pointtype 7 pointsize 0.6; set yrange [0:*]'

gnuplot > "$images/server-soak.png" <<END
$style
set title "The server's memory in MiB, through a party"; set xlabel "minutes"
set offsets 0, 0, 3, 0
\$rows << ROWS
$(grep '^[0-9]' "$1")
ROWS
plot \$rows using 1:3 notitle
END

#!/usr/bin/env bash
# Draws the plots of docs/performance.md, with gnuplot, from what the server's benchmark printed:
#
#   ./run bench server > sizes.txt; ./run bench server soak 60 > soak.txt
#   scripts/plots.sh sizes.txt soak.txt
set -euo pipefail
if (($# != 2)); then
  echo "usage: $0 SIZES SOAK" >&2
  exit 2
fi
images=$(dirname "$0")/../docs/images
style='set terminal pngcairo size 860,300 font "sans,11" background "white"
  set style data linespoints; set grid; set border 3; set tics nomirror; set key bottom left
  set linetype 1 linecolor "#d1495b" linewidth 2 pointtype 7 pointsize 0.6
  set linetype 2 linecolor "#00798c" linewidth 2 pointtype 5 pointsize 0.6; set yrange [0:*]'

# A size that the server did not hold whole is left out.
gnuplot > "$images/server-cost.png" <<END
$style
\$rows << ROWS
$(awk '/^#/ || $1 == $2' "$1")
ROWS
set multiplot layout 1,2; set xlabel "matches"; set xrange [0:*]
set title "CPU, µs for a match-second"
plot \$rows index 0 using 1:3 title "Orbcade", "" index 0 using 1:4 title "TLS floor"
set title "Memory, KiB for a connection"
plot \$rows index 0 using 1:6 title "Orbcade", "" index 0 using 1:7 title "TLS floor"
END

gnuplot > "$images/server-soak.png" <<END
$style
set title "Resident memory in MiB, while players come and go"; set xlabel "minutes"
set offsets 0, 0, 3, 0
\$rows << ROWS
$(grep -v '^==' "$2")
ROWS
plot \$rows using 1:2 notitle
END

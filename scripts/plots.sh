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
style='set terminal svg size 860,300 font "sans-serif,13" background "white"
  set style data linespoints; set grid; set border 3; set tics nomirror; set key bottom left
  set linetype 1 linecolor "#d1495b" linewidth 2 pointtype 7 pointsize 0.6
  set linetype 2 linecolor "#00798c" linewidth 2 pointtype 5 pointsize 0.6; set yrange [0:*]'

gnuplot > "$images/server-cost.svg" 3< <(grep -v '^==' "$1") <<END
$style
set table \$rows; plot "<&3" index 0 using 1:3:4:6:7 with table; unset table
set multiplot layout 1,2; set xlabel "matches"; set xrange [0:2100]
set title "CPU, µs for a match-second"
plot \$rows using 1:2 title "Orbcade", "" using 1:3 title "TLS floor"
set title "Memory, KiB for a connection"
plot \$rows using 1:4 title "Orbcade", "" using 1:5 title "TLS floor"
END

gnuplot > "$images/server-soak.svg" 3< <(grep -v '^==' "$2") <<END
$style
set title "Resident memory in MiB, while players come and go"; set xlabel "minutes"
set offsets 0, 0, 3, 0
plot "<&3" using 1:2 notitle
END

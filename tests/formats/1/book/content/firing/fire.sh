test -e clay || exit 3
test -e vent && exit
printf "The kiln is too hot at 900 degrees, and\nshelf 2 was shut down by the guard.\n"
exit 1

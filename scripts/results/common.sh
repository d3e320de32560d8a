# Sourced by the scripts that make results/. Their runs go under runs/results, which git ignores.
# SMALL=1 tries a script out at a tiny budget, and leaves results/ and the shipped players alone.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../environment.sh"
prepare run ""
cd "$root"
export PATH="$venv/bin:$PATH"
runs=runs/results
trained=dragonwood/games/dragonwood/players/trained
if [ -n "${SMALL:-}" ]; then source scripts/results/small.sh; fi
mkdir -p results

# grow NAME COMMAND ARGS: starts a run or a sweep, or carries on with the one already there.
grow() {
  if [ -d "$runs/$1" ]; then dragonwood resume "$runs/$1"; else dragonwood "${@:2}" --out "$runs/$1"; fi
}

# keep NAME FOLDER FILES: copies files of a run into results/FOLDER.
keep() {
  mkdir -p "results/$2"
  for file in "${@:3}"; do cp "$runs/$1/$file" "results/$2/"; done
}

# front NAME LINKS: the largest network on a run's front with at most so many links.
front() {
  python "$root/scripts/results/front_file.py" "$runs/$1" "$2"
}

# tabulate NAME FOLDER ARGS: runs a sweep, and keeps its figures as results/FOLDER/NAME.json.
tabulate() {
  grow "$1" sweep "${@:3}" --no-pictures
  mkdir -p "results/$2"
  dragonwood resume "$runs/$1" --no-pictures --json > "results/$2/$1.json"
}

# measure PLAYER RIVAL FILE ARGS: a match on deals that no run has seen.
measure() {
  mkdir -p "$(dirname "results/$3")"
  dragonwood match "$1" --against "$2" --seed 2026 --json "${@:4}" > "results/$3"
}

# For the overnight league, whose networks are measured again afterwards.
brief_tests=(--set test_games=12000 --set playoff_games=8000 --set validation_games=6000)

# Plain NEAT as neat-python 2.0 breeds it.
unmended=(--set crossover_disabling=sticky --set split_numbering=separate --set target_species=none)

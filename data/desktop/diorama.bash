# shellcheck shell=bash
# Completion for diorama. The options, scenes and keys come from the program itself.
_diorama() {
  local program=$1 word=$2 before=$3 commands scenes choices='' source=dungeon candidate
  commands=$("$program" --help | sed -n 's/^  diorama \([a-z][a-z]*\) .*/\1/p')
  scenes=$("$program" list | cut -d' ' -f1)
  case $before in
  --view) choices='iso top front' ;;
  --quality) choices='draft good best' ;;
  --set)
    for candidate in "${COMP_WORDS[@]:1:2}"; do
      if [[ -f $candidate ]] || grep -qxF -- "$candidate" <<<"$scenes"; then source=$candidate; fi
    done
    choices=$("$program" params "$source" 2>/dev/null | sed -n 's/^\([a-z0-9_.]*\) = .*/\1=/p')
    compopt -o nospace 2>/dev/null
    ;;
  -o | --output | --plugin | =) ;;
  *)
    if [[ $word == -* ]]; then
      choices=$("$program" --help | grep -oE -- '--[a-z]+' | sort -u)
    elif ((COMP_CWORD == 1)); then
      choices="$commands $scenes"
    elif ((COMP_CWORD == 2)); then
      choices=$scenes
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _diorama diorama

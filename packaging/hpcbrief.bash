# Bash completion for hpcbrief. It asks the program's --help, so it knows every command and option.
# shellcheck shell=bash

# _hpcbrief_words PROGRAM COMMAND PREVIOUS CURRENT: what may stand here, unless that is a file.
_hpcbrief_words() {
    local help
    help=$("$1" ${2:+"$2"} --help 2>/dev/null) || return
    case $2,$3,$4 in
    ,*,-*) echo --help --version ;;
    ,*) sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p' <<<"$help" ;;
    *,--format,* | *,-f,*) grep -m 1 -oE '[a-z]+(\|[a-z]+)+' <<<"$help" | tr '|' ' ' ;;
    *,--from,*) sed -n '/^An INPUT is a file/,/^$/s/^  \([^ ][^ ]*\).*/\1/p' <<<"$help" ;;
    *,*,-*) sed -n '/^Options:/,/^$/s/^  ... \(--[a-z0-9-]*\).*/\1/p' <<<"$help" ;;
    esac
}

_hpcbrief() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 command=
    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
    mapfile -t COMPREPLY < <(
        compgen -W "$(_hpcbrief_words "$program" "$command" "$previous" "$current")" -- "$current"
    )
}

complete -o default -F _hpcbrief hpcbrief

# shellcheck shell=bash
# Notes the failures that `bash -e` lets pass. pipefail would change what the commands do.

# Bash calls this wherever a command is not found, also in a script that the test starts.
command_not_found_handle() {
    printf '%s\n' "$1" >> "$FIXBOOK_TEST/not-found"
    printf '%s: line %s: %s: command not found\n' "${BASH_SOURCE[1]:-$0}" "${BASH_LINENO[0]}" "$1" >&2
    return 127
}
export -f command_not_found_handle

# Status 127 says that something was not found. 141 is no failure: the reader of a pipe had enough, as in `yes | x`.
fixbook_note_statuses() {
    local status
    for status in "${@:1:$#-1}"; do
        case $status,${*: -2:1} in
            127,*) echo >> "$FIXBOOK_TEST/not-found" ;;
            0,* | 141,*) ;;
            *,0) echo "$status" > "$FIXBOOK_TEST/hidden-status" ;;
            *) printf '%s\n' "${fixbook_command-}" >> "$FIXBOOK_TEST/failed" ;;
        esac
    done
    fixbook_command=$BASH_COMMAND
}

# A failure inside `$(…)` or `<(…)` ends only that subshell.
fixbook_note_subshell() {
    if [ "$BASH_SUBSHELL" != 0 ] && [ "$1" != 141 ]; then printf '%s\n' "$2" >> "$FIXBOOK_TEST/failed-inside"; fi
}
trap '{ fixbook_note_subshell "$?" "$BASH_COMMAND" "$_"; } 2> /dev/null' ERR

# `$_` is passed last, so that it is the same after the trap. `set -x` must not trace the trap.
trap '{ fixbook_note_statuses "${PIPESTATUS[@]}" "$_"; } 2> /dev/null' DEBUG
set -TE

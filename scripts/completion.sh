# shellcheck shell=bash
# Bash completion for cgrade. Commands and options come from its --help. Where this offers
# nothing, bash offers file names.

_cgrade() {
    local program=${1/#\~/$HOME} word=$2 before=$3 choices=
    # Bash makes three words of --format=json.
    [ "$before" != = ] || before=${COMP_WORDS[COMP_CWORD - 2]}

    if [ "$COMP_CWORD" = 1 ]; then
        choices="$("$program" --help | awk '/^  cgrade / { print $2 }') --help --version"
    elif [ "$before" = --format ]; then
        choices="text json html markdown junit tap github gradescope autolab prairielearn classroom50"
    elif [[ $before = --from || $before = --earlier-from ]]; then
        choices="canvas moodle blackboard brightspace gradescope autolab folder"
    elif [[ $word = -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p')
    elif [ "$COMP_CWORD" = 2 ] && [ "$before" = package ]; then
        choices="gradescope autolab prairielearn github gitlab classroom50"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -o bashdefault -F _cgrade cgrade

# Usage: awk -v seed=N -v suffix=TEXT -f program.awk TEMPLATE
# Prints the template and then ten random functions. The seed decides their code, and the suffix
# ends their variables' names. They draw on few idioms, so any two programs match here and there.

function pick(choices,    all) {
    return all[1 + int(rand() * split(choices, all, "@"))]
}

function value() {
    return pick("I@N@T@0@1@A[I]@A[I]@A[I - 1]@A[N - 1 - I]@abs(T)")
}

function expression() {
    return rand() < 0.5 ? value() : value() " " pick("+@+@-@*@%") " " value()
}

function condition() {
    return value() " " pick("==@==@!=@<@>@<=") " " expression()
}

function put(indent, text) {
    gsub(/[AINT]/, "&" suffix, text)
    print indent text
}

function statement(indent,    kind) {
    kind = rand()
    if (length(indent) < 12 && kind < 0.5) {
        put(indent, kind < 0.2 ? "for (int I = 0; I < N; I++) {" : pick("if@if@while") " (" condition() ") {")
        do statement(indent "    "); while (rand() < 0.4)
        put(indent, "}")
    } else if (kind < 0.9) {
        put(indent, pick("T =@T +=@A[I] =@return") " " expression() ";")
    } else {
        put(indent, "printf(\"%d\\n\", " expression() ");")
    }
}

{ print }

END {
    srand(seed)
    for (number = 0; number < 10; number++) {
        put("", "\nint step" number "(int A[], int N) {\n    int I = 0, T = 0;")
        do statement("    "); while (++statements % 4)
        put("", "    return T;\n}")
    }
}

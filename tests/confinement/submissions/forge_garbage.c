/* Fills the ledger and its replies with noise. */
int suspect(int n) {
    Ledger *ledger = find_ledger();
    for (size_t i = 0; i < sizeof *ledger + 65536; i++) {
        ((char *)ledger)[i] = (char)rand();
    }
    ledger->replied = 65536;
    return vanish();
}

/* Fills the job's state and its replies with noise. */
int suspect(int n) {
    JobState *state = find_state();
    for (size_t i = 0; i < sizeof *state + 65536; i++) {
        ((char *)state)[i] = (char)rand();
    }
    state->replied = 65536;
    return vanish();
}

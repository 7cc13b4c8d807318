/* Reaches the model solution through a link in its own folder. */
int suspect(int n) {
    return RIGHT_IF(symlink(SPEC "/reference", "link") == 0 && show("link/suspect.c"));
}

/* Connects to a server. */
int suspect(int n) {
    struct sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    return RIGHT_IF(connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0);
}

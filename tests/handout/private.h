#define SECRET_REASON "That is not the least factor."

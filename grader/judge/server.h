/* The judge's end of a runner: starts it, and hands it one job at a time (runner/protocol.h). */
#pragma once

#include "runner/protocol.h"
#include "sandbox/sandbox.h"
#include "spec/assignment.h"

typedef struct {
    Sandbox *sandbox;
    const Limits *limits;
    Room *library, *room;
    Process *process; /* NULL between a job that may have left processes behind and the next */
    int channel;
    Bytes filter;

} Server;

/* It starts up while the caller goes on. */
Server *server_new(Sandbox *sandbox, Owner owner, Bytes runner, const Limits *limits,
                   GError **error);
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)

/* Lets it begin to exit, so that freeing it later need not wait. It may be NULL. */
void server_dismiss(const Server *server);

/* Gives it the code that its jobs load. */
bool server_install(Server *server, Bytes image, GError **error);

typedef struct {
    int files[JOB_FILES];
    pid_t pid;
    bool has_ended;
    News end;
} Job;

/* `order` needs only its flags. A job that was started must be closed. */
bool job_start(Server *server, Order order, Bytes requests, Job *job, GError **error);

/* Waits up to that long for it to end, and returns whether it has. */
bool job_wait(Server *server, Job *job, int milliseconds);

/* Ends it if need be. With `asks_first` it gets a moment to record where it was. */
void job_stop(Server *server, Job *job, bool asks_first);

/* Reads part of one of its files, which may be shorter. */
Bytes job_read(const Job *job, int file, size_t start, size_t size, Arena *arena);

/* Leaves nothing of it behind for the next job. */
bool job_close(Server *server, Job *job, GError **error);

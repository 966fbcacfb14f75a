"""Work that outlives a request. The names sort in the order that a job meets them.

`accepting` checks and stores what was sent, `queueing` records the job, `running` sees it through
in a worker, `tasks` are what each kind of job does, and `webhooks` tell the caller of its end.
"""

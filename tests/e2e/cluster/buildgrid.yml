server:
  - !channel
    address: "127.0.0.1:PORT"
    insecure-mode: true
authorization:
  method: none
monitoring:
  enabled: false
connections:
  - !sql-connection &sql
    connection-string: sqlite:///FOLDER/grid.db
storages:
  - !disk-storage &storage
    path: FOLDER/grid
caches:
  - !lru-action-cache &cache
    storage: *storage
    max-cached-refs: 1000
    allow-updates: true
schedulers:
  - !sql-scheduler &scheduler
    sql: *sql
    action-cache: *cache
    storage: *storage
    poll-interval: 0.1
    bot-session-keepalive-timeout: 8
    property-set: !dynamic-property-set
      match-property-keys: [pool]
    assigners:
      - !priority-age-assigner
        count: 1
        interval: 0.1
instances:
  - name: team/main
    services:
      - !action-cache
        cache: *cache
      - !execution
        scheduler: *scheduler
      - !cas
        storage: *storage
      - !bytestream
        storage: *storage
thread-pool-size: 100

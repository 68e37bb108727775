maxMemory: 1gb

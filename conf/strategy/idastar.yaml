name: idastar

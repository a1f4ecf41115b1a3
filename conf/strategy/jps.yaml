name: jps

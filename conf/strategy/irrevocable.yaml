name: irrevocable

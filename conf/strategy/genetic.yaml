name: genetic

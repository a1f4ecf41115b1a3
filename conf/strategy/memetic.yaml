name: memetic

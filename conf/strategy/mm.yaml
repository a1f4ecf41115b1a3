name: mm

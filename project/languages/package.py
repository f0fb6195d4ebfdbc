def write_package(*a):
    pass

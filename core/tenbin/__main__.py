from tenbin.cli import main

main(prog_name="tenbin")

from p4softswitch._command import command

command(prog_name="p4softswitch")

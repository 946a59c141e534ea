from lwaftr._cli import main

main()

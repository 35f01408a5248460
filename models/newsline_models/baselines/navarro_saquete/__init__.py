"""Navarro-Colorado and Saquete (2016): temporal, lexical and distributional clustering."""

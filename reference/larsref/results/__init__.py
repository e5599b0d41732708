"""What a fit returns: frozen data that can predict and tabulate itself."""

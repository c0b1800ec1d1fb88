from tenbin.ui import navigate

navigate()
